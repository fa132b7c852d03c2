<results>
  <step top="9"/>
  <step top="9" refused="true"/>
  <step top="10"/>
  <end pile="2 9 10"/>
</results>
