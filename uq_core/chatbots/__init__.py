"""The chatbots, and the one place that calls them."""
