<results>
  <tile c0="PURPLE" c1="PURPLE"/>
  <false/>
  <bad reason="no placement is owed"/>
</results>
