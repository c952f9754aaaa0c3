"""What a commander's deck is built around, before any card is scored: its text's engines, and the playbook's entry."""
