"""Runs models in ONNX Runtime with 8-bit weights. The built-in chatbot uses it too."""
