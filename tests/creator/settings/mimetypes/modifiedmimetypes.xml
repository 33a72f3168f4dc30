<?xml version="1.0" encoding="UTF-8"?>
<mime-info>
    <mime-type type="text/x-c++hdr" pattern="*.h;*.mine;*.cuh"/>
    <mime-type type="text/plain" pattern="*.txt;*.größe">
        <match value="a &amp; b" type="string" offset="0:9" priority="50" mask=""/>
    </mime-type>
</mime-info>
