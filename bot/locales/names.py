"""The name that each of Discord's languages has for itself.

The list of languages is built at each start, and Babel would keep a megabyte or more for each name.
"""

OWN_NAMES = {
    "bg": "Български",
    "cs": "Čeština",
    "da": "Dansk",
    "de": "Deutsch",
    "el": "Ελληνικά",
    "en-GB": "English (United Kingdom)",
    "en-US": "English",
    "es-419": "Español (Latinoamérica)",
    "es-ES": "Español (España)",
    "fi": "Suomi",
    "fr": "Français",
    "hi": "हिन्दी",
    "hr": "Hrvatski",
    "hu": "Magyar",
    "id": "Indonesia",
    "it": "Italiano",
    "ja": "日本語",
    "ko": "한국어",
    "lt": "Lietuvių",
    "nl": "Nederlands",
    "no": "Norsk",
    "pl": "Polski",
    "pt-BR": "Português (Brasil)",
    "ro": "Română",
    "ru": "Русский",
    "sv-SE": "Svenska (Sverige)",
    "th": "ไทย",
    "tr": "Türkçe",
    "uk": "Українська",
    "vi": "Tiếng Việt",
    "zh-CN": "中文 (简体, 中国)",
    "zh-TW": "中文 (繁體, 台灣)",
}
