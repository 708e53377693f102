from django import template

from publishing.manual import files, topics

register = template.Library()


@register.simple_tag(takes_context=True)
def help_url(context: template.Context) -> str:
    """The manual's page for the task at hand."""
    path = getattr(context.get("request"), "path", "")
    name, _, anchor = topics.topic_of(path).partition("#")
    return files.page_url(name, anchor)
