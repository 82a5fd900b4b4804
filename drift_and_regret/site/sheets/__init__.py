"""A lecturer's notebook as a live page: what stays out of it, and how it is built and tried."""
