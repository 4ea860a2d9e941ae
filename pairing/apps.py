"""Lets a Django project list the rules as an app. Nothing else here imports Django."""

from django.apps import AppConfig


class PairingConfig(AppConfig):
    name = "pairing"
