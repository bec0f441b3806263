from django import template

from firsthand.web.fieldwork.care import flags

register = template.Library()
register.filter("is_asked", flags.is_asked)
