<results>
  <step state="NOT_READY" score="78" dice="0 0" eliminated=""/>
  <step state="READY" score="78" dice="0 0" eliminated=""/>
  <step state="ROLLED" score="78" dice="5 2" eliminated=""/>
  <step state="ROLLED2" score="73" dice="5 2" eliminated="5"/>
  <step state="READY" score="71" dice="5 2" eliminated="2 5"/>
</results>
