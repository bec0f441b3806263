from firsthand.web.core import registry
from firsthand.web.publishing.exports import packages

registry.periodic(seconds=60)(packages.sweep)
