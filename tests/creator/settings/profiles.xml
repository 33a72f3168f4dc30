<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE QtCreatorProfiles>
<qtcreator>
 <data>
  <variable>Kit.IrrelevantAspects</variable>
  <valuelist type="QVariantList">
   <value type="QString">PE.Profile.SysRoot</value>
  </valuelist>
 </data>
 <data>
  <variable>Profile.0</variable>
  <valuemap type="QVariantMap">
   <value type="QString" key="PE.Profile.Id">first</value>
   <value type="QString" key="PE.Profile.Name">Größe &amp; &lt;more&gt;</value>
  </valuemap>
 </data>
 <data>
  <variable>Profile.1</variable>
  <valuemap type="QVariantMap">
   <valuemap type="QVariantMap" key="PE.Profile.Data">
    <value type="int" key="QtSupport.QtInformation">7</value>
   </valuemap>
   <value type="QString" key="PE.Profile.Id">second</value>
   <value type="QString" key="PE.Profile.Name">Desktop</value>
  </valuemap>
 </data>
 <data>
  <variable>Profile.Count</variable>
  <value type="int">2</value>
 </data>
 <data>
  <variable>Profile.Default</variable>
  <value type="QString">second</value>
 </data>
 <data>
  <variable>Version</variable>
  <value type="int">1</value>
 </data>
</qtcreator>
