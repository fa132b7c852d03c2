<!-- The example of the manual: blue reaches 18, the drawn tile is the bonus, and a third
     placement is one too many. -->
<turn>
  <board players="2">
    <placement c0="BLUE" d0="4" a0="0" c1="RED" d1="3" a1="0"/>
    <placement c0="ORANGE" d0="4" a0="4" c1="GREEN" d1="3" a1="3"/>
  </board>
  <player>
    <score orange="0" red="0" green="0" yellow="0" purple="0" blue="16"/>
    <tile c0="BLUE" c1="YELLOW"/>
  </player>
  <administrator>
    <tile c0="PURPLE" c1="PURPLE"/>
  </administrator>
  <actions>
    <placement c0="BLUE" d0="5" a0="1" c1="YELLOW" d1="5" a1="2"/>
    <placement c0="PURPLE" d0="2" a0="0" c1="PURPLE" d1="1" a1="0"/>
    <placement c0="RED" d0="0" a0="0" c1="RED" d1="1" a1="3"/>
  </actions>
</turn>
