from decimal import Decimal

import django.contrib.auth.models
import django.contrib.auth.validators
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tournaments.models.entrants
import tournaments.models.notices
import tournaments.models.tournaments


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(default=0, verbose_name="number")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("active", "Playing"),
                            ("withdrawn", "Withdrawn"),
                            ("reserve", "Reserve"),
                        ],
                        default="active",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("name", models.CharField(max_length=150, verbose_name="name")),
                (
                    "rating",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(4000),
                        ],
                        verbose_name="rating",
                    ),
                ),
                (
                    "title",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("GM", "GM"),
                            ("IM", "IM"),
                            ("WGM", "WGM"),
                            ("FM", "FM"),
                            ("WIM", "WIM"),
                            ("CM", "CM"),
                            ("WFM", "WFM"),
                            ("WCM", "WCM"),
                        ],
                        max_length=3,
                        verbose_name="title",
                    ),
                ),
                (
                    "fide_id",
                    models.PositiveBigIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99999999999),
                        ],
                        verbose_name="FIDE ID",
                    ),
                ),
                (
                    "national_rating",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="national rating",
                    ),
                ),
                (
                    "national_id",
                    models.CharField(blank=True, max_length=20, verbose_name="national ID"),
                ),
                (
                    "k_factor",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="K factor",
                    ),
                ),
                (
                    "federation",
                    models.CharField(blank=True, max_length=3, verbose_name="federation"),
                ),
                ("club", models.CharField(blank=True, max_length=150, verbose_name="club")),
                (
                    "sex",
                    models.CharField(
                        blank=True,
                        choices=[("w", "Female"), ("m", "Male")],
                        max_length=1,
                        verbose_name="sex",
                    ),
                ),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="e-mail")),
                (
                    "link_key",
                    models.CharField(
                        default=tournaments.models.entrants.new_link_key,
                        editable=False,
                        max_length=32,
                        unique=True,
                        verbose_name="private link",
                    ),
                ),
                ("birth_date", models.DateField(blank=True, null=True, verbose_name="birth date")),
                (
                    "birth_year",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1850),
                            django.core.validators.MaxValueValidator(2200),
                        ],
                        verbose_name="birth year",
                    ),
                ),
                ("checked_in", models.BooleanField(default=False, verbose_name="checked in")),
                (
                    "fixed_board",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="fixed board",
                    ),
                ),
                ("closes_group_a", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["number", "id"],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=150)),
                ("fide_id", models.PositiveBigIntegerField(blank=True, db_index=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="PoolStage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("even", "Equal pools"),
                            ("sister", "Sister pools"),
                            ("plain", "Plain pools"),
                        ],
                        max_length=10,
                    ),
                ),
                ("field", models.PositiveSmallIntegerField(verbose_name="playoff places")),
                (
                    "third_place",
                    models.BooleanField(default=False, verbose_name="third-place match"),
                ),
                (
                    "friendly_cross",
                    models.BooleanField(
                        default=False,
                        verbose_name="cross matches are friendlies, and count in no table",
                    ),
                ),
                (
                    "compare_averages",
                    models.BooleanField(
                        default=False,
                        verbose_name="compare unequal pools by averages per match, not by dropping results",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[("draft", "Draft"), ("published", "Published")],
                        default="draft",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("playoff", models.BooleanField(default=False)),
                ("label", models.CharField(blank=True, max_length=50)),
                ("by_hand", models.BooleanField(default=False, verbose_name="changed by hand")),
                ("paired_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("published_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="TieDecision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round_number", models.PositiveSmallIntegerField()),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("playoff", "Play-off"),
                            ("shoot-out", "Shoot-out"),
                            ("lots", "Lots"),
                        ],
                        max_length=10,
                        verbose_name="decided by",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("label", models.CharField(blank=True, max_length=100)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "points",
                    models.DecimalField(decimal_places=2, max_digits=5, verbose_name="points"),
                ),
                ("round_number", models.PositiveSmallIntegerField(default=0, verbose_name="round")),
                ("reason", models.CharField(blank=True, max_length=200, verbose_name="reason")),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="adjustments",
                        to="tournaments.entrant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("name", models.CharField(max_length=150, verbose_name="name")),
                ("slug", models.SlugField(max_length=80, unique=True)),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("public", "Public: listed on the home page"),
                            ("unlisted", "Unlisted: anyone with the link"),
                            ("private", "Private: staff only"),
                        ],
                        default="public",
                        max_length=10,
                        verbose_name="who can see it",
                    ),
                ),
                (
                    "description",
                    models.TextField(blank=True, max_length=5000, verbose_name="description"),
                ),
                ("venue", models.CharField(blank=True, max_length=200, verbose_name="venue")),
                ("city", models.CharField(blank=True, max_length=100, verbose_name="city")),
                (
                    "federation",
                    models.CharField(blank=True, max_length=3, verbose_name="federation"),
                ),
                ("starts_on", models.DateField(blank=True, null=True, verbose_name="first day")),
                ("ends_on", models.DateField(blank=True, null=True, verbose_name="last day")),
                (
                    "time_zone",
                    models.CharField(default="UTC", max_length=64, verbose_name="time zone"),
                ),
                (
                    "chief_arbiter",
                    models.CharField(blank=True, max_length=200, verbose_name="chief arbiter"),
                ),
                (
                    "deputy_arbiters",
                    models.TextField(
                        blank=True,
                        help_text="One a line.",
                        max_length=2000,
                        verbose_name="deputy arbiters",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["visibility", "starts_on"], name="tournaments_visibil_f356ec_idx"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.PositiveIntegerField(verbose_name="board")),
                (
                    "result",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("1-0", "1–0"),
                            ("1/2-1/2", "½–½"),
                            ("0-1", "0–1"),
                            ("+-", "+ −"),
                            ("-+", "− +"),
                            ("--", "− −"),
                        ],
                        max_length=7,
                        verbose_name="result",
                    ),
                ),
                ("first_score", models.PositiveIntegerField(blank=True, null=True)),
                ("second_score", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "rating_result",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("1-0", "1–0"),
                            ("1/2-1/2", "½–½"),
                            ("0-1", "0–1"),
                            ("+-", "+ −"),
                            ("-+", "− +"),
                            ("--", "− −"),
                        ],
                        max_length=7,
                        verbose_name="result for rating",
                    ),
                ),
                ("rated", models.BooleanField(default=True, verbose_name="rated")),
                ("adjourned", models.BooleanField(default=False, verbose_name="adjourned")),
                ("rematch", models.BooleanField(default=False)),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="games_as_first",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="games_as_second",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="tournaments.round",
                    ),
                ),
            ],
            options={
                "ordering": ["board"],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Results clerk"), (2, "Arbiter"), (3, "Organiser")],
                        default=2,
                        verbose_name="role",
                    ),
                ),
                ("label", models.CharField(blank=True, max_length=100, verbose_name="for whom")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="tournaments.event",
                    ),
                ),
                (
                    "invited_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="entrant",
            name="player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="entries",
                to="tournaments.player",
            ),
        ),
        migrations.CreateModel(
            name="RoundReasons",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reasons", models.JSONField()),
                ("entrant_ids", models.JSONField()),
                (
                    "round",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reasons",
                        to="tournaments.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pool", models.PositiveSmallIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                ("seed", models.PositiveSmallIntegerField()),
                (
                    "conduct",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="conduct penalties",
                    ),
                ),
                (
                    "entrant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="seat",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="tournaments.poolstage",
                    ),
                ),
            ],
            options={
                "ordering": ["pool", "number"],
            },
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False),
                ),
                ("open_sign_up", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_site")
                ],
            },
        ),
        migrations.CreateModel(
            name="Subscription",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("email", models.EmailField(max_length=254)),
                (
                    "token",
                    models.CharField(
                        default=tournaments.models.notices.new_token, max_length=32, unique=True
                    ),
                ),
                ("confirmed", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="subscriptions",
                        to="tournaments.entrant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round_number", models.PositiveSmallIntegerField()),
                ("told", models.CharField(blank=True, max_length=100)),
                (
                    "subscription",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="tournaments.subscription",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TiePlace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveSmallIntegerField()),
                (
                    "decision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="places",
                        to="tournaments.tiedecision",
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
            ],
            options={
                "ordering": ["place", "id"],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("name", models.CharField(max_length=150, verbose_name="name")),
                ("slug", models.SlugField(max_length=80, unique=True)),
                (
                    "system",
                    models.CharField(
                        choices=tournaments.models.tournaments.system_choices,
                        max_length=20,
                        verbose_name="format",
                    ),
                ),
                (
                    "planned_rounds",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(128),
                        ],
                        verbose_name="rounds",
                    ),
                ),
                ("teams", models.BooleanField(default=False, verbose_name="entrants are teams")),
                (
                    "uses_scores",
                    models.BooleanField(
                        default=False, verbose_name="enter results as scores, such as 2–1"
                    ),
                ),
                (
                    "numbering",
                    models.CharField(
                        choices=[("rating", "By rating"), ("lots", "By lots"), ("hand", "By hand")],
                        default="rating",
                        max_length=10,
                        verbose_name="pairing numbers",
                    ),
                ),
                (
                    "seed",
                    models.CharField(
                        blank=True,
                        help_text="Fixes every draw of lots.",
                        max_length=100,
                        verbose_name="seed word",
                    ),
                ),
                (
                    "first_board",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="first board number",
                    ),
                ),
                (
                    "points_win",
                    models.DecimalField(
                        decimal_places=2,
                        default=Decimal("1"),
                        max_digits=4,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="win",
                    ),
                ),
                (
                    "points_draw",
                    models.DecimalField(
                        decimal_places=2,
                        default=Decimal("0.5"),
                        max_digits=4,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="draw",
                    ),
                ),
                (
                    "points_loss",
                    models.DecimalField(
                        decimal_places=2,
                        default=Decimal("0"),
                        max_digits=4,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="loss",
                    ),
                ),
                (
                    "points_absence",
                    models.DecimalField(
                        decimal_places=2,
                        default=Decimal("0"),
                        max_digits=4,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="forfeit or absence",
                    ),
                ),
                (
                    "points_bye",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        help_text="Empty: as a win.",
                        max_digits=4,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="allocated bye",
                    ),
                ),
                (
                    "tiebreaks",
                    models.JSONField(blank=True, default=list, verbose_name="tie-breaks"),
                ),
                ("preset", models.CharField(blank=True, max_length=20, verbose_name="pool tables")),
                (
                    "unrated_rating",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(4000),
                        ],
                        verbose_name="unrated players count as",
                    ),
                ),
                (
                    "live_standings",
                    models.BooleanField(default=False, verbose_name="show standings live"),
                ),
                ("standings_round", models.PositiveSmallIntegerField(default=0)),
                (
                    "initial_colour",
                    models.CharField(
                        choices=[("white", "White"), ("black", "Black")],
                        default="white",
                        max_length=5,
                        verbose_name="top seed's colour in round 1",
                    ),
                ),
                ("baku", models.BooleanField(default=False, verbose_name="Baku acceleration")),
                (
                    "shuffle",
                    models.BooleanField(
                        default=False, verbose_name="shuffle players on equal points"
                    ),
                ),
                (
                    "sides",
                    models.BooleanField(
                        default=False, verbose_name="balance sides (White and Black, home and away)"
                    ),
                ),
                (
                    "cycles",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="cycles",
                    ),
                ),
                (
                    "games_per_pairing",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="games in a row per pairing",
                    ),
                ),
                (
                    "swap_last_rounds",
                    models.BooleanField(
                        default=True,
                        verbose_name="swap the first cycle's last two rounds, as FIDE recommends",
                    ),
                ),
                ("invert", models.BooleanField(default=False, verbose_name="invert all colours")),
                (
                    "pace",
                    models.CharField(
                        choices=[("standard", "Standard"), ("rapid", "Rapid"), ("blitz", "Blitz")],
                        default="standard",
                        max_length=10,
                        verbose_name="rated as",
                    ),
                ),
                (
                    "time_control",
                    models.CharField(blank=True, max_length=200, verbose_name="time control"),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tournaments",
                        to="tournaments.event",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="tiedecision",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tie_decisions",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="RoundStart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("starts_at", models.DateTimeField(verbose_name="starts at")),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="round_starts",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="RoundDate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("day", models.DateField()),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="round_dates",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="round",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rounds",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="ReportHeader",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("imported_rounds", models.PositiveSmallIntegerField(default=0)),
                ("notes", models.TextField(blank=True)),
                ("time_control_code", models.CharField(blank=True, max_length=200)),
                ("national_federation", models.CharField(blank=True, max_length=3)),
                ("seeding", models.CharField(blank=True, max_length=5)),
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="report_header",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PrizeList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                ("cents", models.JSONField(default=list, verbose_name="prizes")),
                ("currency", models.CharField(blank=True, max_length=5, verbose_name="currency")),
                (
                    "sharing",
                    models.CharField(
                        choices=[
                            ("equal", "Shared equally"),
                            ("hort", "Hort system"),
                            ("tiebreak", "By tie-break"),
                        ],
                        default="equal",
                        max_length=10,
                        verbose_name="players level on points",
                    ),
                ),
                (
                    "min_age",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(150),
                        ],
                        verbose_name="age from",
                    ),
                ),
                (
                    "max_age",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(150),
                        ],
                        verbose_name="age up to",
                    ),
                ),
                (
                    "min_rating",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(4000),
                        ],
                        verbose_name="rating from",
                    ),
                ),
                (
                    "max_rating",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(4000),
                        ],
                        verbose_name="rating up to",
                    ),
                ),
                (
                    "sex",
                    models.CharField(
                        blank=True,
                        choices=[("w", "Female"), ("m", "Male")],
                        max_length=1,
                        verbose_name="sex",
                    ),
                ),
                ("club", models.CharField(blank=True, max_length=150, verbose_name="club")),
                (
                    "federation",
                    models.CharField(blank=True, max_length=3, verbose_name="federation"),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="prize_lists",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="poolstage",
            name="tournament",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pool_stage",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="Playoff",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_round", models.PositiveSmallIntegerField()),
                ("field", models.PositiveSmallIntegerField(verbose_name="playoff places")),
                (
                    "third_place",
                    models.BooleanField(default=False, verbose_name="third-place match"),
                ),
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="playoff",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=30)),
                ("round_number", models.PositiveSmallIntegerField(null=True)),
                ("arguments", models.JSONField(default=dict)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("progress", models.PositiveSmallIntegerField(default=0)),
                ("detail", models.TextField(blank=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("heartbeat_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "requested_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="ForbiddenGroup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("club", models.CharField(blank=True, max_length=150, verbose_name="club")),
                ("reason", models.CharField(blank=True, max_length=200, verbose_name="reason")),
                (
                    "first_round",
                    models.PositiveSmallIntegerField(default=1, verbose_name="from round"),
                ),
                (
                    "last_round",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="to round"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="forbidden_groups",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="EntryTerms",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "form_open",
                    models.BooleanField(
                        default=False, verbose_name="take entries through a public form"
                    ),
                ),
                (
                    "capacity",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Further entries join a waiting list. Empty: no limit.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="places",
                    ),
                ),
                (
                    "notes",
                    models.TextField(
                        blank=True,
                        help_text="Such as the fee.",
                        max_length=2000,
                        verbose_name="notes above the form",
                    ),
                ),
                (
                    "half_byes",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Empty: no limit.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(128),
                        ],
                        verbose_name="half-point byes a player",
                    ),
                ),
                (
                    "last_bye_round",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Empty: any round.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(128),
                        ],
                        verbose_name="last round for them",
                    ),
                ),
                (
                    "notice_minutes",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Before the round's start time. Empty: until it is paired.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(30000),
                        ],
                        verbose_name="minutes of notice",
                    ),
                ),
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="entrant",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entrants",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="Booking",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=12, verbose_name="match")),
                (
                    "court",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="court",
                    ),
                ),
                ("starts_at", models.DateTimeField(verbose_name="starts at")),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bookings",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["starts_at", "court"],
            },
        ),
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("actor_name", models.CharField(blank=True, max_length=150)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("action", models.CharField(max_length=30)),
                ("summary", models.TextField()),
                ("rows", models.JSONField(default=list)),
                ("undoable", models.BooleanField(default=True)),
                ("undone", models.BooleanField(default=False)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="audit",
                        to="tournaments.event",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="audit",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Application",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "answer",
                    models.CharField(
                        choices=[
                            ("pending", "Waiting for the arbiter"),
                            ("approved", "Approved"),
                            ("declined", "Declined"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "link_key",
                    models.CharField(
                        default=tournaments.models.entrants.new_link_key, max_length=32, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=150, verbose_name="name")),
                (
                    "rating",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(4000),
                        ],
                        verbose_name="rating",
                    ),
                ),
                (
                    "fide_id",
                    models.PositiveBigIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99999999999),
                        ],
                        verbose_name="FIDE ID",
                    ),
                ),
                (
                    "federation",
                    models.CharField(blank=True, max_length=3, verbose_name="federation"),
                ),
                ("club", models.CharField(blank=True, max_length=150, verbose_name="club")),
                (
                    "sex",
                    models.CharField(
                        blank=True,
                        choices=[("w", "Female"), ("m", "Male")],
                        max_length=1,
                        verbose_name="sex",
                    ),
                ),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="e-mail")),
                ("birth_date", models.DateField(blank=True, null=True, verbose_name="birth date")),
                (
                    "entrant",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="applications",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Venue",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "courts",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="courts",
                    ),
                ),
                (
                    "match_minutes",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="minutes a match",
                    ),
                ),
                (
                    "break_minutes",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10080),
                        ],
                        verbose_name="minutes between",
                    ),
                ),
                ("starts_at", models.DateTimeField(verbose_name="first match at")),
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="venue",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="VirtualPoints",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("points", models.DecimalField(decimal_places=2, max_digits=5)),
                ("first_round", models.PositiveSmallIntegerField()),
                ("last_round", models.PositiveSmallIntegerField()),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="virtual_points",
                        to="tournaments.entrant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bye",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round_number", models.PositiveSmallIntegerField(verbose_name="round")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("allocated", "Allocated bye"),
                            ("half", "Half-point bye"),
                            ("full", "Full-point bye"),
                            ("zero", "Absent"),
                            ("rest", "Rests"),
                        ],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("requested", models.BooleanField(default=False)),
                ("credited", models.BooleanField(default=False)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="byes",
                        to="tournaments.entrant",
                    ),
                ),
            ],
            options={
                "ordering": ["round_number", "id"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("entrant", "round_number"), name="one_bye_a_round"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("kind__in", ["allocated", "half", "full", "zero", "rest"])
                        ),
                        name="known_bye",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="ForbiddenMember",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="tournaments.forbiddengroup",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("group", "entrant"), name="member_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=12, verbose_name="match")),
                ("first_rallies", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("second_rallies", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "method",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("shoot-out", "Shoot-out"),
                            ("lots", "Lots"),
                            ("ruling", "Ruling"),
                        ],
                        max_length=10,
                        verbose_name="decided by",
                    ),
                ),
                ("first_shoot_out", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("second_shoot_out", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="match",
                        to="tournaments.game",
                    ),
                ),
                (
                    "winner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("method", ""), ("winner", None)),
                            models.Q(
                                ("winner__isnull", False), models.Q(("method", ""), _negated=True)
                            ),
                            _connector="OR",
                        ),
                        name="named_winner_has_a_method",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Results clerk"), (2, "Arbiter"), (3, "Organiser")],
                        verbose_name="role",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="tournaments.event",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("event", "user"), name="one_role_an_event")
                ],
            },
        ),
        migrations.CreateModel(
            name="PlayerRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("half", "Half-point bye"),
                            ("zero", "Absence, for no points"),
                            ("withdraw", "Withdrawal"),
                        ],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("round_number", models.PositiveSmallIntegerField(default=0, verbose_name="round")),
                (
                    "answer",
                    models.CharField(
                        choices=[
                            ("pending", "Waiting for the arbiter"),
                            ("approved", "Approved"),
                            ("declined", "Declined"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests",
                        to="tournaments.entrant",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("answer", "pending")),
                        fields=("entrant", "round_number"),
                        name="one_open_request_a_round",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="PlayoffSeed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seed", models.PositiveSmallIntegerField()),
                ("pool", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "entrant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "playoff",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seeds",
                        to="tournaments.playoff",
                    ),
                ),
            ],
            options={
                "ordering": ["seed"],
                "constraints": [
                    models.UniqueConstraint(fields=("playoff", "seed"), name="one_entrant_a_seed")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(fields=("round", "board"), name="one_game_a_board"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                fields=("round", "first"), name="first_once_a_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                fields=("round", "second"), name="second_once_a_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("first", models.F("second")), _negated=True),
                name="two_entrants_a_game",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("result__in", ["", "1-0", "1/2-1/2", "0-1", "+-", "-+", "--"])),
                name="known_result",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("first_score", None), ("second_score", None)),
                    models.Q(("first_score__isnull", False), ("second_score__isnull", False)),
                    _connector="OR",
                ),
                name="whole_score_or_none",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("stage", "pool", "number"), name="one_entrant_a_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="subscription",
            constraint=models.UniqueConstraint(
                fields=("entrant", "email"), name="one_subscription_an_address"
            ),
        ),
        migrations.AddConstraint(
            model_name="notice",
            constraint=models.UniqueConstraint(
                fields=("subscription", "round_number"), name="one_notice_a_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="tieplace",
            constraint=models.UniqueConstraint(
                fields=("decision", "entrant"), name="one_place_in_a_tie"
            ),
        ),
        migrations.AddConstraint(
            model_name="roundstart",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="one_start_a_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="rounddate",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="one_date_a_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="one_round_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="prizelist",
            constraint=models.UniqueConstraint(
                fields=("tournament", "name"), name="one_prize_list_a_name"
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["status"], name="tournaments_status_397a38_idx"),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "pair"), ("status__in", ("queued", "running"))),
                fields=("tournament",),
                name="one_pairing_at_a_time",
            ),
        ),
        migrations.AddIndex(
            model_name="entrant",
            index=models.Index(
                fields=["tournament", "number"], name="tournaments_tournam_d8e086_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="booking",
            constraint=models.UniqueConstraint(
                fields=("tournament", "code"), name="one_booking_a_match"
            ),
        ),
    ]
