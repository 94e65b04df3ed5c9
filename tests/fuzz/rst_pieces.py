"""What random reStructuredText is made of."""

PIECES = [
    "\n", "\n", "\n\n", "\n\n", "\r\n", "\r", " ", "   ", "\n   ", "\n\n   ", "\t", "\u3000", "\0", "\ue004", "e\u0301",
    "We use the the data", "a oar .", "Tides", "潮位は", "ﾃﾞｰﾀ。", "- ", "* - ", "1. ", "#. ", "(a) ", "-v  ", ":a: ",
    ":type a: ", "| ", ">>> ", "::", "-- ", "=====", "\n-----\n", "== ==\n", "a  b\n", "+--+--+\n", "|a |b |\n",
    "+==+==+\n",
    "*", "**", "`", "``", "`_", "_", "__ ", "_`", "|", "\\", "\\ ", " <", ">", "<a_>", ":ref:`", ":doc:`",
    ":term:`", "[1]_",
    "[#]_", "[a]_", "https://a.org", '"', ",", "/", "..", ".. ", ".. _a:", ".. [1] ", ".. [a] ", ".. |a| replace:: ",
    ".. note::", ".. code:: ", ".. figure:: ", ".. image:: ", ".. include:: ", ".. toctree::", ".. list-table::",
    ".. csv-table::", ".. glossary::", ".. versionadded:: ", ".. function:: ", ".. mine::", ":header-rows: 1",
    ".. deskcheck-disable-next-line",
]  # fmt: skip
