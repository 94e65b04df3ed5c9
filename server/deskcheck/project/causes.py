"""Why the system refused, in words that fit into a message."""

import errno

from deskcheck.model import Message, say

_IN_JAPANESE: dict[int | None, str] = {
    errno.EACCES: "アクセス権がありません",
    errno.EDQUOT: "ディスクの割り当て量を超えています",
    errno.EEXIST: "ファイルがすでにあります",
    errno.EFBIG: "ファイルが大きすぎます",
    errno.EIO: "入出力エラーです",
    errno.EISDIR: "ファイルではなくフォルダーです",
    errno.ELOOP: "シンボリックリンクが循環しています",
    errno.ENAMETOOLONG: "ファイル名が長すぎます",
    errno.ENOENT: "ファイルもフォルダーもありません",
    errno.ENOSPC: "ディスクに空きがありません",
    errno.ENOTDIR: "フォルダーではありません",
    errno.EPERM: "許可されていない操作です",
    errno.EROFS: "ファイルシステムが読み取り専用です",
}


def cause_of(error: OSError) -> Message:
    english = (error.strerror or str(error)).lower()
    return say(english, _IN_JAPANESE.get(error.errno, english))
