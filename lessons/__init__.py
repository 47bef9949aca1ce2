"""The bundled lesson pack."""
