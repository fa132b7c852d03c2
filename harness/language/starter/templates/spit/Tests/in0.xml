<!-- After a new spit, a play must follow that card and not the one beneath it. -->
<pile first="2">
  <new-spit card="9"/>
  <play card="3"/>
  <play card="10"/>
</pile>
