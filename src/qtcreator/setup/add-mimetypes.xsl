<?xml version="1.0" encoding="UTF-8"?>
<!-- Copies the user's modifiedmimetypes.xml, adding those types of mimetypes.xml that it lacks. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
    <xsl:output encoding="UTF-8"/>
    <xsl:template match="/*">
        <xsl:copy>
            <xsl:copy-of select="@* | node()"/>
            <xsl:copy-of select="document('mimetypes.xml')/*/mime-type[not(@type = current()/mime-type/@type)]"/>
        </xsl:copy>
    </xsl:template>
</xsl:stylesheet>
