"""What all forms share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import django_stubs_ext
from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from pairing.errors import RuleError
from tournaments.errors import ConflictError, InvalidError

# Lets forms be typed as `ModelForm[Entrant]` at run time too.
django_stubs_ext.monkeypatch()


class Renderer(TemplatesSetting):
    form_template_name = "forms/_form.html"
    field_template_name = "forms/_field.html"


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class DateTimeInput(forms.DateTimeInput):
    input_type = "datetime-local"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%dT%H:%M")


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data; unlike `request.POST or None`, an empty post still binds the form."""
    return request.POST if request.method == "POST" else None


def keep_what_was_shown(form: forms.BaseForm) -> None:
    """Makes `changed_data` what this user changed, so a stale page undoes no colleague's work."""
    for name, field in form.fields.items():
        field.show_hidden_initial = not form.is_bound or form.add_initial_prefix(name) in form.data


def changes_in(form: forms.BaseForm) -> dict[str, Any]:
    return {name: form.cleaned_data[name] for name in form.changed_data}


@contextmanager
def refusals_on(form: forms.BaseForm, *passed_on: type[Exception]) -> Iterator[None]:
    """Shows a service's refusal on the form, at its field if it names one.

    Errors of the kinds in `passed_on` are left to the caller.
    """
    try:
        yield
    except passed_on:
        raise
    except (InvalidError, ConflictError, RuleError) as error:
        field = getattr(error, "field", None)
        form.add_error(field if field in form.fields else None, str(error))


def form_page(
    request: HttpRequest, template: str, form: forms.BaseForm, context: dict[str, Any]
) -> HttpResponse:
    """The page with `form`, which keeps what was typed; 422 if it has errors."""
    status = 422 if form.is_bound and form.errors else 200
    return render(request, template, {"form": form, **context}, status=status)
