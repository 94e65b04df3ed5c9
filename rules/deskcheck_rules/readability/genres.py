"""Where the limits on length are off by default."""

LONG_FORMS = ("legal", "literature", "speech/transcript")
LONG_FORMS_NOTE = "Off for legal texts, literature and transcripts, where long sentences belong to the form."
