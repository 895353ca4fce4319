"""What the tests of the command line and of the window share."""
