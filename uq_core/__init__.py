"""Ask Again: how far to trust a chatbot's answer."""
