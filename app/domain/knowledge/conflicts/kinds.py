"""Words that are alternatives to one another: a car has one colour, a meeting one weekday."""

from app.domain.knowledge.conflicts.stems import listed, stem, stemmed

_KINDS = {
    "weekday": "monday tuesday wednesday thursday friday saturday sunday",
    "frequency": "hourly daily weekly biweekly fortnightly monthly quarterly yearly",
    "time of day": "morning afternoon evening night",
    "season": "spring summer autumn winter",
    "colour": """red orange yellow green blue purple pink brown black white grey silver gold beige
        teal navy blonde blond hazel""",
    "size": "small medium large xs xl xxl",
    "compass": "north south east west",
    "currency": "usd eur gbp jpy chf euro dollar franc yen sterling rupee peso",
    "time zone": "utc gmt cet cest est edt pst pdt cst mst ist jst bst aest eastern pacific",
    "tongue": """english french german spanish italian portuguese dutch polish russian chinese
        mandarin japanese korean arabic hindi swedish turkish greek""",
    "database": """postgres mysql sqlite mongodb mariadb oracle dynamodb cassandra cockroachdb
        snowflake bigquery redshift clickhouse firestore""",
    "cache": "redis memcached valkey",
    "language": """python java javascript typescript rust ruby php c c++ c# kotlin swift
        scala elixir perl haskell dart""",
    "framework": "react vue angular svelte django flask fastapi rails laravel next.js flutter",
    "host": "aws gcp azure heroku digitalocean vercel netlify hetzner cloudflare fly.io linode",
    "build server": "jenkins circleci travis github-actions buildkite teamcity",
    "forge": "github gitlab bitbucket",
    "queue": "kafka rabbitmq sqs nats",
    "packager": "npm yarn pnpm bun pip poetry uv conda maven gradle",
    "tracker": "jira trello asana linear clickup",
    "format": "json xml yaml toml csv parquet protobuf pdf",
    "protocol": "graphql grpc soap rest",
    "licence": "mit gpl agpl apache bsd",
    "payments": "stripe paypal adyen braintree",
    "units": "metric imperial celsius fahrenheit",
    "indentation": "tabs spaces",
    "editor": "vim neovim emacs vscode intellij pycharm sublime zed",
    "system": "windows linux mac",
    "browser": "chrome firefox safari brave",
    "shell": "bash zsh",
    "phone": "iphone android pixel samsung",
    "diet": "vegan vegetarian pescatarian omnivore carnivore",
    "marriage": "single married divorced widowed engaged",
    "faith": "christian muslim jewish hindu buddhist sikh atheist agnostic",
    "hand": "left-handed right-handed",
    "hours": "full-time part-time",
    "level": "beginner intermediate advanced expert fluent",
    "plan": "free basic starter pro premium enterprise",
    "priority": "p0 p1 p2 p3",
    "severity": "trivial minor moderate major severe critical",
    "fuel": "gas electric diesel petrol hybrid",
    "breed": "labrador poodle beagle retriever terrier bulldog husky collie dachshund corgi pug",
}
KIND_OF = {stem(word): kind for kind, members in _KINDS.items() for word in members.split()}
_PRODUCT_KINDS = listed(
    "database cache language framework host forge queue packager tracker payments editor browser"
)
PRODUCTS = frozenset(word for word, kind in KIND_OF.items() if kind in _PRODUCT_KINDS)
"""Known to be names even without a capital."""
ONE_TO_A_PERSON = listed("diet marriage faith hand hours phone editor browser shell indentation")
"""These need no purpose beside them: "I use Vim" against "I use Emacs"."""

OCCUPATIONS = listed(
    """accountant actor administrator analyst architect artist assistant attorney baker banker
    barista bartender biologist builder carpenter cashier ceo cfo chef chemist clerk coach
    consultant cook coo counsellor cto dentist designer developer director doctor driver
    economist editor electrician engineer farmer firefighter florist hairdresser illustrator
    instructor intern journalist judge lawyer lead lecturer librarian manager marketer mechanic
    midwife musician nurse officer paralegal paramedic pharmacist photographer physician
    physiotherapist pilot plumber president principal professor programmer psychologist realtor
    receptionist recruiter researcher salesperson scientist secretary solicitor specialist
    student surgeon teacher technician therapist translator vet veterinarian vp chief strategist
    planner coordinator executive founder owner producer operator supervisor agent advisor
    auditor buyer curator dancer dietitian inspector optician painter psychiatrist rep soldier
    statistician surveyor trader trainer tutor worker waiter waitress writer
    reporter treasurer hygienist optometrist radiologist caterer cleaner courier guard"""
)
ATTRIBUTE_NOUNS = stemmed(
    """name surname nickname username handle email address number id code password key token url
    endpoint domain host hostname path directory folder bucket branch region zone timezone version
    type model brand make title role status state priority owner leader boss ceo cto contact doctor
    dentist vet therapist accountant lawyer landlord teacher coach mentor advisor wife husband
    partner spouse girlfriend boyfriend fiance maintainer author assignee approver reviewer captain
    chair president director provider vendor supplier carrier insurer bank airline gym school
    university employer venue location destination capital city country hometown headquarters
    language framework database editor ide browser shell system os platform tool engine server cache
    queue broker format theme font currency method algorithm strategy level tier plan licence
    license major nationality religion pronouns car phone laptop codename channel environment team
    sign pin linter formatter runner library backend frontend ssid network room goal subject degree
    course desk seat office floor building agency firm sponsor rep trainer tutor nanny babysitter
    pharmacy hospital clinic pediatrician surgeon agent realtor mechanic barber hairdresser
    organiser breed protocol layer orm registry gateway processor cdn dns crm alias slug prefix
    label tag mascot slogan motto hotel occupation profession workplace proxy terminal warehouse
    compiler bundler scheduler balancer firewall router distro"""
)
"""A thing has one of each, so whatever follows "is" is its value."""

DESCRIPTIONS = listed(
    """good great bad nice fine new old slow fast quick busy kind friendly lovely funny smart
    tall short long big small hard easy happy sad sick ill late early ready cheap strict
    broken secure safe strong weak secret public private free full empty clean quiet loud
    important excellent awesome away here there out close far flaky stable too so also always"""
)
