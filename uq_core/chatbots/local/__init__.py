"""The built-in chatbot: a language model on this computer."""
