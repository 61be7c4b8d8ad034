"""What can be done with a campaign, whether over HTTP or from Python."""
