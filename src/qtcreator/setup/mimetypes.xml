<?xml version="1.0" encoding="UTF-8"?>
<!--
    The types that scripts/setup-qtcreator changes, as Qt Creator defines them. An entry in the
    user's modifiedmimetypes.xml replaces a type's patterns and rules, so it must repeat these.
-->
<mime-info>
    <mime-type type="text/x-c++src" pattern="*.cpp;*.cxx;*.cc;*.C;*.c++;*.cp">
        <match value="-*- C++ -*-" type="string" offset="0:30" priority="30" mask=""/>
    </mime-type>
    <mime-type type="text/x-c++hdr" pattern="*.h;*.hh;*.hxx;*.h++;*.hpp;*.hp;*.H;*.inl;*.tcc;*.tpp;*.t++;*.txx">
        <match value="#ifndef " type="string" offset="0:2000" priority="40" mask=""/>
        <match value="#if " type="string" offset="0:2000" priority="40" mask=""/>
        <match value="#include " type="string" offset="0:2000" priority="40" mask=""/>
    </mime-type>
    <mime-type type="text/vnd.nvidia.cuda.csrc" pattern="*.cu"/>
    <!-- Newer releases have this one too. -->
    <mime-type type="application/cu-seeme" pattern="*.cu"/>
</mime-info>
