"""What `firsthand doctor` checks of a server or a worker. It works beside a running one."""
