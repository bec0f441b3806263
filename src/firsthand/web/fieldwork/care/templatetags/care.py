from django import template

from firsthand.web.fieldwork.care import changes, flags

register = template.Library()
register.simple_tag(changes.token_for, name="changes_token")
register.filter(flags.is_asked)
