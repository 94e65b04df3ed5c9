"""The JTF style guide's points of notation. `style = "jtf"` turns them on."""
