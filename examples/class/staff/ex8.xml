<results>
  <tile c0="YELLOW" c1="PURPLE"/>
  <tile c0="YELLOW" c1="PURPLE"/>
  <tile c0="RED" c1="PURPLE"/>
  <tile c0="GREEN" c1="GREEN"/>
  <false/>
</results>
