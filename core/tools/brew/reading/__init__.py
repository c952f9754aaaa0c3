"""Read a request's names, options, files and rules into a specification of what the user asked for."""
