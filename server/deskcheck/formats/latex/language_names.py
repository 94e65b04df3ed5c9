"""The names by which babel and polyglossia know languages, in lower case."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


OURS = _names(
    """english american british usenglish ukenglish canadian australian newzealand americanenglish britishenglish
    canadianenglish australianenglish japanese"""
)
# In these, a straight quotation mark and the sign after it are one shorthand.
WITH_SHORTHANDS = _names(
    """german ngerman germanb ngermanb austrian naustrian swissgerman nswissgerman dutch afrikaans danish swedish
    norsk nynorsk finnish icelandic estonian polish slovene russian ukrainian bulgarian spanish catalan galician
    basque portuguese portuges brazil brazilian"""
)
FOREIGN = WITH_SHORTHANDS | _names(
    """acadian albanian amharic ancientgreek arabic armenian asturian azerbaijani bahasa bahasai bahasam belarusian
    bengali bosnian breton burmese canadien chinese chinese-hans chinese-hant chinese-simplified chinese-traditional
    churchslavonic classicallatin classiclatin coptic croatian czech divehi ecclesiasticallatin esperanto farsi
    francais french frenchb friulan friulian gaelic georgian greek gujarati hebrew hindi hungarian indonesian
    interlingua irish italian kannada kazakh khmer korean kurdish kurmanji lao latin latvian lithuanian lowersorbian
    macedonian magyar malay malayalam marathi medievallatin mexican mongolian norwegian occitan odia persian
    piedmontese polutonikogreek punjabi romanian romansh russianb samin sanskrit scottish serbian serbianc slovak
    slovenian swahili syriac tamil telugu thai tibetan turkish turkmen ukraineb uppersorbian urdu uyghur vietnamese
    welsh yiddish"""
)
