"""An agent's final answer."""
