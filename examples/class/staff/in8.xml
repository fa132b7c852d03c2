<!-- Five placements are legal, each but the first with the tile just drawn. Then a bonus is waived,
     as the hand is empty. -->
<turn>
  <board players="2">
    <placement c0="GREEN" d0="4" a0="12" c1="RED" d1="3" a1="9"/>
    <placement c0="PURPLE" d0="4" a0="16" c1="GREEN" d1="3" a1="12"/>
    <placement c0="GREEN" d0="5" a0="4" c1="ORANGE" d1="5" a1="3"/>
  </board>
  <player>
    <score orange="17" red="17" green="0" yellow="16" purple="16" blue="17"/>
    <tile c0="BLUE" c1="ORANGE"/>
  </player>
  <administrator>
    <tile c0="YELLOW" c1="PURPLE"/>
    <tile c0="YELLOW" c1="PURPLE"/>
    <tile c0="RED" c1="PURPLE"/>
    <tile c0="GREEN" c1="GREEN"/>
  </administrator>
  <actions>
    <placement c0="BLUE" d0="5" a0="1" c1="ORANGE" d1="5" a1="2"/>
    <placement c0="YELLOW" d0="4" a0="8" c1="PURPLE" d1="3" a1="6"/>
    <placement c0="YELLOW" d0="4" a0="9" c1="PURPLE" d1="3" a1="7"/>
    <placement c0="RED" d0="3" a0="8" c1="PURPLE" d1="2" a1="5"/>
    <placement c0="GREEN" d0="4" a0="0" c1="GREEN" d1="3" a1="0"/>
  </actions>
</turn>
