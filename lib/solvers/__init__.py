"""What makes ERM, histories and version spaces fast. Nothing here changes an answer."""
