"""This package shows one deck at a glance: as a picture that fits a phone, and as text for screen readers."""
