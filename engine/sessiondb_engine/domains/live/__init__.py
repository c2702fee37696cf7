"""Live state: what each agent is doing now, its lifecycle, and who may see which part."""
