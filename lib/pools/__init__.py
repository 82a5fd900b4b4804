"""The ways to merge flip experts, so that Algorithm 4 need not list them (chapter 7)."""
