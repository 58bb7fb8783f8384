"""What people read: events and state, as Markdown and buttons."""
