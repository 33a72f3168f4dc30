<?xml version="1.0" encoding="UTF-8"?>
<!-- An external tool through which the tests read the place of the editor's cursor. -->
<externaltool id="report-cursor">
    <description>Writes the place of the cursor to ~/cursor.</description>
    <displayname>Report Cursor</displayname>
    <category>Tests</category>
    <executable output="ignore" error="ignore" modifiesdocument="no">
        <path>sh</path>
        <arguments>-c 'echo "$0" >"$HOME/cursor"' "%{CurrentDocument:FilePath}:%{CurrentDocument:Row}"</arguments>
    </executable>
</externaltool>
