"""`llm:`. The `engine` sends a model its `prompts`, and reads each `completion`."""
