"""What parsers and steps need in order to run among LangChain's own Runnables."""
