<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <!-- An invented country. Its places, firms and people do not exist. -->
  <siteinfo>
    <sitename>Skarvia Wiki</sitename>
    <base>https://skarvia.example/wiki/Main_Page</base>
    <case>first-letter</case>
  </siteinfo>
  <page>
    <title>Skarvia</title><ns>0</ns><id>1</id>
    <revision><text>'''Skarvia''' is an island country in the northern sea. Its capital is [[Port Anselm]], and its second city is [[Dunmarrow]]. Fishing, shipping and music are its main trades. It is governed by the [[Assembly of Skarvia]].
[[Category:Countries]]
[[de:Skarvien]]</text></revision>
  </page>
  <page>
    <title>Port Anselm</title><ns>0</ns><id>2</id>
    <revision><text>'''Port Anselm''' is the capital and main [[harbour]] of [[Skarvia]]. The [[ferry]] ''[[Kestrel (ferry)|Kestrel]]'' sails from its quay across [[Ellery Sound]] to [[Hollin Island]], carrying passengers and cars for [[Northlight Lines]]. The [[Anselm Marine Institute]] stands by the [[lighthouse]].
[[Category:Cities in Skarvia]]</text></revision>
  </page>
  <page>
    <title>Dunmarrow</title><ns>0</ns><id>3</id>
    <revision><text>'''Dunmarrow''' is the second city of [[Skarvia]]. It is known for the [[Dunmarrow Folk Festival]], where the band [[Kestrel (band)|Kestrel]] first played its songs on stage at [[Lantern Hall]], and for the [[football]] club [[Dunmarrow Rovers]].
[[Category:Cities in Skarvia]]</text></revision>
  </page>
  <page>
    <title>Hollin Island</title><ns>0</ns><id>4</id>
    <revision><text>'''Hollin Island''' lies across [[Ellery Sound]] from [[Port Anselm]]. Passengers reach it on the ''[[Kestrel (ferry)|Kestrel]]'', a [[ferry]] of [[Northlight Lines]] that sails twice a day unless there is fog or a storm. [[Maren Tolvik]] counted its [[seal]]s.
[[Category:Islands of Skarvia]]</text></revision>
  </page>
  <page>
    <title>Ellery Sound</title><ns>0</ns><id>5</id>
    <revision><text>'''Ellery Sound''' is the strait between [[Port Anselm]] and [[Hollin Island]]. Its tides are strong, and the ''[[Kestrel (ferry)|Kestrel]]'' takes a [[harbour]] pilot on board for the crossing in winter. A [[lighthouse]] marks the channel, and [[kelp]] grows along both shores.
[[Category:Waters of Skarvia]]</text></revision>
  </page>
  <page>
    <title>Northlight Lines</title><ns>0</ns><id>6</id>
    <revision><text>'''Northlight Lines''' is a shipping company in [[Port Anselm]]. It runs the [[ferry]] ''[[Kestrel (ferry)|Kestrel]]'', whose crew sails the crossing of [[Ellery Sound]] to [[Hollin Island]].
[[Category:Companies of Skarvia]]</text></revision>
  </page>
  <page>
    <title>Kestrel (ferry)</title><ns>0</ns><id>7</id>
    <revision><text>The '''''Kestrel''''' is a car and passenger [[ferry]] of [[Northlight Lines]]. She sails from the [[harbour]] of [[Port Anselm]] across [[Ellery Sound]] to [[Hollin Island]]. The crossing takes {{convert|50|min}} in calm weather.
[[Category:Ships]]</text></revision>
  </page>
  <page>
    <title>Kestrel (band)</title><ns>0</ns><id>8</id>
    <revision><text>'''Kestrel''' is a [[folk music]] band from [[Dunmarrow]], led by the singer and [[fiddle]] player [[Odile Farrant]]. Its album ''[[Salt and Candlelight]]'' was recorded at a concert in [[Lantern Hall]] during the [[Dunmarrow Folk Festival]].
[[Category:Bands]]</text></revision>
  </page>
  <page>
    <title>Kestrel</title><ns>0</ns><id>9</id>
    <revision><text>'''Kestrel''' may mean:
* [[Kestrel (ferry)]], a ship
* [[Kestrel (band)]], a folk group
{{disambiguation}}</text></revision>
  </page>
  <page>
    <title>Odile Farrant</title><ns>0</ns><id>10</id>
    <revision><text>'''Odile Farrant''' is a singer and [[fiddle]] player from [[Dunmarrow]]. She writes the songs of the [[folk music]] band [[Kestrel (band)|Kestrel]], among them those on the album ''[[Salt and Candlelight]]''.
[[Category:Living people]]</text></revision>
  </page>
  <page>
    <title>Salt and Candlelight</title><ns>0</ns><id>11</id>
    <revision><text>'''''Salt and Candlelight''''' is an album of twelve songs that the band [[Kestrel (band)|Kestrel]] played at a concert in [[Lantern Hall]]. [[Odile Farrant]] sings and plays the [[fiddle]].
[[Category:Albums]]</text></revision>
  </page>
  <page>
    <title>Lantern Hall</title><ns>0</ns><id>12</id>
    <revision><text>'''Lantern Hall''' is a concert hall in [[Dunmarrow]], and the main stage of the [[Dunmarrow Folk Festival]].
[[Category:Buildings in Skarvia]]</text></revision>
  </page>
  <page>
    <title>Dunmarrow Folk Festival</title><ns>0</ns><id>13</id>
    <revision><text>The '''Dunmarrow Folk Festival''' is a week of [[folk music]] each summer in [[Dunmarrow]]. [[Odile Farrant]] has sung at it many times, and its last concert is held in [[Lantern Hall]].
[[Category:Festivals]]</text></revision>
  </page>
  <page>
    <title>Maren Tolvik</title><ns>0</ns><id>14</id>
    <revision><text>'''Maren Tolvik''' is a marine biologist, and the director of the [[Anselm Marine Institute]]. She studies the [[seal]]s and [[kelp]] of [[Ellery Sound]].
[[Category:Living people]]</text></revision>
  </page>
  <page>
    <title>Jonas Tolvik</title><ns>0</ns><id>15</id>
    <revision><text>'''Jonas Tolvik''' is a [[football]] player. He is a striker and the captain of [[Dunmarrow Rovers]], and has scored the most goals in the [[Skarvian Cup]].
[[Category:Living people]]</text></revision>
  </page>
  <page>
    <title>Anselm Marine Institute</title><ns>0</ns><id>16</id>
    <revision><text>The '''Anselm Marine Institute''' studies the [[seal]]s, fish and [[kelp]] of [[Ellery Sound]]. It was founded in [[Port Anselm]], and is led by [[Maren Tolvik]].
[[Category:Research institutes]]</text></revision>
  </page>
  <page>
    <title>Dunmarrow Rovers</title><ns>0</ns><id>17</id>
    <revision><text>'''Dunmarrow Rovers''' is a [[football]] club that plays at [[Tanner Park]] in [[Dunmarrow]]. Its captain is the striker [[Jonas Tolvik]]. It has won the [[Skarvian Cup]] four times.
[[Category:Football clubs]]</text></revision>
  </page>
  <page>
    <title>Skarvian Cup</title><ns>0</ns><id>18</id>
    <revision><text>The '''Skarvian Cup''' is the [[football]] cup of [[Skarvia]]. The final match is played at [[Tanner Park]]. [[Jonas Tolvik|Tolvik]] scored the winning goal when [[Dunmarrow Rovers]] last won it.
[[Category:Football competitions]]</text></revision>
  </page>
  <page>
    <title>Tanner Park</title><ns>0</ns><id>19</id>
    <revision><text>'''Tanner Park''' is the [[football]] ground of [[Dunmarrow Rovers]], and the venue of the final of the [[Skarvian Cup]].
[[Category:Buildings in Skarvia]]</text></revision>
  </page>
  <page>
    <title>Assembly of Skarvia</title><ns>0</ns><id>20</id>
    <revision><text>The '''Assembly of Skarvia''' is the parliament of [[Skarvia]]. It meets in [[Port Anselm]].
[[Category:Parliaments]]</text></revision>
  </page>
  <page>
    <title>Ferry</title><ns>0</ns><id>21</id>
    <revision><text>A '''ferry''' is a ship that carries passengers and cars from one [[harbour]] to another on a fixed route.
[[Category:Ships]]</text></revision>
  </page>
  <page>
    <title>Harbour</title><ns>0</ns><id>22</id>
    <revision><text>A '''harbour''' is sheltered water where a ship or [[ferry]] can lie at a quay.</text></revision>
  </page>
  <page>
    <title>Lighthouse</title><ns>0</ns><id>23</id>
    <revision><text>A '''lighthouse''' is a tower whose lamp guides a ship into a [[harbour]].</text></revision>
  </page>
  <page>
    <title>Seal</title><ns>0</ns><id>24</id>
    <revision><text>A '''seal''' is a sea mammal that hunts fish, often among [[kelp]].</text></revision>
  </page>
  <page>
    <title>Kelp</title><ns>0</ns><id>25</id>
    <revision><text>'''Kelp''' is a large brown seaweed that shelters fish and [[seal]]s.</text></revision>
  </page>
  <page>
    <title>Folk music</title><ns>0</ns><id>26</id>
    <revision><text>'''Folk music''' is the traditional song and dance music of a people, often played on the [[fiddle]].</text></revision>
  </page>
  <page>
    <title>Fiddle</title><ns>0</ns><id>27</id>
    <revision><text>A '''fiddle''' is a violin, as it is played in [[folk music]].</text></revision>
  </page>
  <page>
    <title>Football</title><ns>0</ns><id>28</id>
    <revision><text>'''Football''' is a game in which two teams try to score goals.</text></revision>
  </page>
  <page>
    <title>The Rovers</title><ns>0</ns><id>29</id><redirect title="Dunmarrow Rovers"/>
    <revision><text>#REDIRECT [[Dunmarrow Rovers]]</text></revision>
  </page>
  <page>
    <title>Harbor</title><ns>0</ns><id>30</id><redirect title="Harbour"/>
    <revision><text>#REDIRECT [[Harbour]]</text></revision>
  </page>
</mediawiki>
