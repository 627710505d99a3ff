"""The PC tool. Its commands are its interface; these modules are private."""
