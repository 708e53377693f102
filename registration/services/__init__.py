"""Every write of sign-up. Each takes the tournament's lock, also where it leaves no history."""
