<!-- The other face completes the turn. The sum stays open, and the dice keep the roll. -->
<eliminate>
  <reset/>
  <roll die1="5" die2="2"/>
  <select value="5"/>
  <select value="2"/>
</eliminate>
