from firsthand.web.findings import confirming
from firsthand.web.rating import settling

settling.on_change(confirming.follow)
