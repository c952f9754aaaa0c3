"""/meta finds an event's archetypes and their matchups, and says which deck to bring."""
