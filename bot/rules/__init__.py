"""What the games share. Pure: no Discord, SQL, asyncio or clock."""
