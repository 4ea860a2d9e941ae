"""Changing a password, and resetting one by a link from an e-mail or an administrator."""

from typing import Any

from axes.utils import reset as unlock
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse, reverse_lazy
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext_lazy as _

from tournaments.models import User
from tournaments.web.accounts.forms import PASSWORD_HELP
from tournaments.web.accounts.sessions import BACKEND, TRIES
from tournaments.web.forms import form_page, posted
from tournaments.web.limits import limit_address, limit_subject

MAILS = 3  # to one address in ten minutes


def reset_path(user: User) -> str:
    """Works once, for three days."""
    who = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("accounts:reset", args=[who, default_token_generator.make_token(user)])


def _with_short_help(form: Any) -> Any:
    form.fields["new_password1"].help_text = PASSWORD_HELP
    form.fields["new_password2"].help_text = ""
    return form


class Change(views.PasswordChangeView):
    template_name = "accounts/form.html"
    title = _("Change your password")
    extra_context = {"button": _("Change the password")}
    success_url = reverse_lazy("accounts:home")

    def get_form(self, form_class: Any = None) -> Any:
        return _with_short_help(super().get_form(form_class))

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        limit_subject("confirm password", request.user.get_username())
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, _("Your password is changed. Other devices are signed out."))
        return super().form_valid(form)


class Reset(views.PasswordResetConfirmView):
    template_name = "accounts/reset.html"
    success_url = reverse_lazy("desk:home")
    post_reset_login = True
    post_reset_login_backend = BACKEND

    def get_user(self, uidb64: str) -> Any:
        user = super().get_user(uidb64)
        return user if user and user.is_active else None

    def get_form(self, form_class: Any = None) -> Any:
        return _with_short_help(super().get_form(form_class))

    def form_valid(self, form: Any) -> HttpResponse:
        unlock(username=form.user.get_username())
        return super().form_valid(form)


def forgotten(request: HttpRequest) -> HttpResponse:
    """The answer is the same whether or not the address has an account."""
    if not settings.SENDS_MAIL:
        return render(request, "accounts/forgotten.html")
    form = PasswordResetForm(posted(request))
    if form.is_valid():
        limit_address(request, "reset", TRIES)
        limit_subject("reset", form.cleaned_data["email"], MAILS)
        form.save(
            # The link names the site's own address, never the one that the request claims.
            domain_override=settings.SITE_URL,
            subject_template_name="accounts/reset_subject.txt",
            email_template_name="accounts/reset_email.txt",
        )
        return render(request, "accounts/forgotten.html", {"sent": True})
    return form_page(request, "accounts/forgotten.html", form, {})


urlpatterns = [
    path("password/", Change.as_view(), name="password"),
    path("forgotten/", forgotten, name="forgotten"),
    path("reset/<uidb64>/<token>/", Reset.as_view(), name="reset"),
]
