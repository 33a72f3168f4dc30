<?xml version="1.0" encoding="UTF-8"?>
<!-- scripts/setup-qtcreator fills in a copy for each of its external tools. -->
<externaltool id="">
    <description/>
    <displayname/>
    <category>CUDA</category>
    <executable output="showinpane" error="showinpane" modifiesdocument="no">
        <path/>
        <arguments/>
        <baseEnvironmentId>ActiveProject:BuildConfig:Env</baseEnvironmentId>
    </executable>
</externaltool>
