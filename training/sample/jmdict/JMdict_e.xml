<?xml version="1.0" encoding="UTF-8"?>
<!-- An invented miniature dictionary in the format of JMdict. -->
<!DOCTYPE JMdict [
<!ENTITY adj-i "adj-i">
<!ENTITY adj-na "adj-na">
<!ENTITY adv "adv">
<!ENTITY aux-v "aux-v">
<!ENTITY ctr "ctr">
<!ENTITY exp "exp">
<!ENTITY n "n">
<!ENTITY num "num">
<!ENTITY prt "prt">
<!ENTITY v1 "v1">
<!ENTITY v5k "v5k">
<!ENTITY v5k-s "v5k-s">
<!ENTITY v5m "v5m">
<!ENTITY v5r "v5r">
<!ENTITY v5s "v5s">
<!ENTITY v5t "v5t">
<!ENTITY v5u "v5u">
]>
<JMdict>
<entry><ent_seq>1</ent_seq><k_ele><keb>時間</keb></k_ele><r_ele><reb>じかん</reb></r_ele><sense><pos>&n;</pos><gloss>time</gloss></sense><sense><gloss>hour</gloss></sense><sense><gloss>lesson</gloss><gloss>class</gloss></sense></entry>
<entry><ent_seq>2</ent_seq><k_ele><keb>見る</keb></k_ele><r_ele><reb>みる</reb></r_ele><sense><pos>&v1;</pos><gloss>to see</gloss><gloss>to watch</gloss><gloss>to look at</gloss></sense><sense><pos>&aux-v;</pos><gloss>to try doing</gloss></sense></entry>
<entry><ent_seq>3</ent_seq><k_ele><keb>高い</keb></k_ele><r_ele><reb>たかい</reb></r_ele><sense><pos>&adj-i;</pos><gloss>high</gloss><gloss>tall</gloss></sense><sense><gloss>expensive</gloss></sense></entry>
<entry><ent_seq>4</ent_seq><k_ele><keb>以外</keb></k_ele><r_ele><reb>いがい</reb></r_ele><sense><pos>&n;</pos><gloss>except</gloss><gloss>other than</gloss></sense></entry>
<entry><ent_seq>5</ent_seq><k_ele><keb>意外</keb></k_ele><r_ele><reb>いがい</reb></r_ele><sense><pos>&adj-na;</pos><gloss>surprising</gloss></sense></entry>
<entry><ent_seq>6</ent_seq><k_ele><keb>機会</keb></k_ele><r_ele><reb>きかい</reb></r_ele><sense><pos>&n;</pos><gloss>chance</gloss></sense></entry>
<entry><ent_seq>7</ent_seq><k_ele><keb>機械</keb></k_ele><r_ele><reb>きかい</reb></r_ele><sense><pos>&n;</pos><gloss>machine</gloss></sense></entry>
<entry><ent_seq>8</ent_seq><k_ele><keb>掛かる</keb></k_ele><r_ele><reb>かかる</reb></r_ele><sense><pos>&v5r;</pos><gloss>to take (time or money)</gloss></sense><sense><gloss>to hang</gloss></sense></entry>
<entry><ent_seq>9</ent_seq><k_ele><keb>読む</keb></k_ele><r_ele><reb>よむ</reb></r_ele><sense><pos>&v5m;</pos><gloss>to read</gloss></sense></entry>
<entry><ent_seq>10</ent_seq><k_ele><keb>本</keb></k_ele><r_ele><reb>ほん</reb></r_ele><sense><pos>&n;</pos><gloss>book</gloss></sense><sense><pos>&ctr;</pos><gloss>counter for long things</gloss></sense></entry>
<entry><ent_seq>11</ent_seq><k_ele><keb>空港</keb></k_ele><r_ele><reb>くうこう</reb></r_ele><sense><pos>&n;</pos><gloss>airport</gloss></sense></entry>
<entry><ent_seq>12</ent_seq><k_ele><keb>映画</keb></k_ele><r_ele><reb>えいが</reb></r_ele><sense><pos>&n;</pos><gloss>film</gloss></sense></entry>
<entry><ent_seq>13</ent_seq><k_ele><keb>使う</keb></k_ele><r_ele><reb>つかう</reb></r_ele><sense><pos>&v5u;</pos><gloss>to use</gloss></sense><sense><gloss>to spend</gloss></sense></entry>
<entry><ent_seq>14</ent_seq><k_ele><keb>作る</keb></k_ele><r_ele><reb>つくる</reb></r_ele><sense><pos>&v5r;</pos><gloss>to make</gloss></sense></entry>
<entry><ent_seq>15</ent_seq><k_ele><keb>買う</keb></k_ele><r_ele><reb>かう</reb></r_ele><sense><pos>&v5u;</pos><gloss>to buy</gloss></sense></entry>
<entry><ent_seq>16</ent_seq><k_ele><keb>食べる</keb></k_ele><r_ele><reb>たべる</reb></r_ele><sense><pos>&v1;</pos><gloss>to eat</gloss></sense></entry>
<entry><ent_seq>17</ent_seq><k_ele><keb>行く</keb></k_ele><r_ele><reb>いく</reb></r_ele><sense><pos>&v5k-s;</pos><gloss>to go</gloss></sense></entry>
<entry><ent_seq>18</ent_seq><k_ele><keb>話す</keb></k_ele><r_ele><reb>はなす</reb></r_ele><sense><pos>&v5s;</pos><gloss>to talk</gloss></sense></entry>
<entry><ent_seq>19</ent_seq><k_ele><keb>聞く</keb></k_ele><r_ele><reb>きく</reb></r_ele><sense><pos>&v5k;</pos><gloss>to listen</gloss></sense><sense><gloss>to ask</gloss></sense></entry>
<entry><ent_seq>20</ent_seq><k_ele><keb>働く</keb></k_ele><r_ele><reb>はたらく</reb></r_ele><sense><pos>&v5k;</pos><gloss>to work</gloss></sense></entry>
<entry><ent_seq>21</ent_seq><k_ele><keb>走る</keb></k_ele><r_ele><reb>はしる</reb></r_ele><sense><pos>&v5r;</pos><gloss>to run</gloss></sense></entry>
<entry><ent_seq>22</ent_seq><k_ele><keb>書く</keb></k_ele><r_ele><reb>かく</reb></r_ele><sense><pos>&v5k;</pos><gloss>to write</gloss></sense></entry>
<entry><ent_seq>23</ent_seq><k_ele><keb>新しい</keb></k_ele><r_ele><reb>あたらしい</reb></r_ele><sense><pos>&adj-i;</pos><gloss>new</gloss></sense></entry>
<entry><ent_seq>24</ent_seq><k_ele><keb>古い</keb></k_ele><r_ele><reb>ふるい</reb></r_ele><sense><pos>&adj-i;</pos><gloss>old</gloss></sense></entry>
<entry><ent_seq>25</ent_seq><k_ele><keb>安い</keb></k_ele><r_ele><reb>やすい</reb></r_ele><sense><pos>&adj-i;</pos><gloss>cheap</gloss></sense></entry>
<entry><ent_seq>26</ent_seq><k_ele><keb>家族</keb></k_ele><r_ele><reb>かぞく</reb></r_ele><sense><pos>&n;</pos><gloss>family</gloss></sense></entry>
<entry><ent_seq>27</ent_seq><k_ele><keb>工場</keb></k_ele><r_ele><reb>こうじょう</reb></r_ele><sense><pos>&n;</pos><gloss>factory</gloss></sense></entry>
<entry><ent_seq>28</ent_seq><k_ele><keb>駅</keb></k_ele><r_ele><reb>えき</reb></r_ele><sense><pos>&n;</pos><gloss>station</gloss></sense></entry>
<entry><ent_seq>29</ent_seq><k_ele><keb>店</keb></k_ele><r_ele><reb>みせ</reb></r_ele><sense><pos>&n;</pos><gloss>shop</gloss></sense></entry>
<entry><ent_seq>30</ent_seq><k_ele><keb>山</keb></k_ele><r_ele><reb>やま</reb></r_ele><sense><pos>&n;</pos><gloss>mountain</gloss></sense></entry>
<entry><ent_seq>31</ent_seq><k_ele><keb>町</keb></k_ele><r_ele><reb>まち</reb></r_ele><sense><pos>&n;</pos><gloss>town</gloss></sense></entry>
<entry><ent_seq>32</ent_seq><k_ele><keb>猫</keb></k_ele><r_ele><reb>ねこ</reb></r_ele><sense><pos>&n;</pos><gloss>cat</gloss></sense></entry>
<entry><ent_seq>33</ent_seq><k_ele><keb>会議</keb></k_ele><r_ele><reb>かいぎ</reb></r_ele><sense><pos>&n;</pos><gloss>meeting</gloss></sense></entry>
<entry><ent_seq>34</ent_seq><k_ele><keb>電話</keb></k_ele><r_ele><reb>でんわ</reb></r_ele><sense><pos>&n;</pos><gloss>telephone</gloss></sense></entry>
<entry><ent_seq>35</ent_seq><k_ele><keb>値段</keb></k_ele><r_ele><reb>ねだん</reb></r_ele><sense><pos>&n;</pos><gloss>price</gloss></sense></entry>
<entry><ent_seq>36</ent_seq><k_ele><keb>子供</keb></k_ele><r_ele><reb>こども</reb></r_ele><sense><pos>&n;</pos><gloss>child</gloss></sense></entry>
<entry><ent_seq>37</ent_seq><k_ele><keb>市場</keb></k_ele><r_ele><reb>いちば</reb></r_ele><sense><pos>&n;</pos><gloss>marketplace</gloss></sense></entry>
<entry><ent_seq>38</ent_seq><k_ele><keb>市場</keb></k_ele><r_ele><reb>しじょう</reb></r_ele><sense><pos>&n;</pos><gloss>market (in economics)</gloss></sense></entry>
<entry><ent_seq>39</ent_seq><k_ele><keb>一</keb></k_ele><r_ele><reb>いち</reb></r_ele><sense><pos>&num;</pos><gloss>one</gloss></sense></entry>
<entry><ent_seq>40</ent_seq><r_ele><reb>バス</reb></r_ele><sense><pos>&n;</pos><gloss>bus</gloss></sense></entry>
<entry><ent_seq>41</ent_seq><r_ele><reb>バス</reb></r_ele><sense><pos>&n;</pos><gloss>bass voice</gloss></sense></entry>
<entry><ent_seq>42</ent_seq><r_ele><reb>もう</reb></r_ele><sense><pos>&adv;</pos><gloss>already</gloss></sense><sense><gloss>another</gloss><gloss>more</gloss></sense></entry>
<entry><ent_seq>43</ent_seq><r_ele><reb>について</reb></r_ele><sense><pos>&exp;</pos><gloss>about</gloss></sense></entry>
<entry><ent_seq>44</ent_seq><r_ele><reb>にとって</reb></r_ele><sense><pos>&exp;</pos><gloss>for</gloss><gloss>to</gloss></sense></entry>
<entry><ent_seq>45</ent_seq><r_ele><reb>かもしれない</reb></r_ele><sense><pos>&exp;</pos><gloss>may</gloss></sense></entry>
<entry><ent_seq>46</ent_seq><k_ele><keb>自動運転</keb></k_ele><r_ele><reb>じどううんてん</reb></r_ele><sense><pos>&n;</pos><gloss>self-driving</gloss></sense></entry>
<entry><ent_seq>47</ent_seq><k_ele><keb>自動</keb></k_ele><r_ele><reb>じどう</reb></r_ele><sense><pos>&n;</pos><gloss>automatic</gloss></sense></entry>
<entry><ent_seq>48</ent_seq><k_ele><keb>運転</keb></k_ele><r_ele><reb>うんてん</reb></r_ele><sense><pos>&n;</pos><gloss>driving</gloss></sense></entry>
<entry><ent_seq>49</ent_seq><k_ele><keb>運転手</keb></k_ele><r_ele><reb>うんてんしゅ</reb></r_ele><sense><pos>&n;</pos><gloss>driver</gloss></sense></entry>
<entry><ent_seq>50</ent_seq><k_ele><keb>思い出す</keb></k_ele><r_ele><reb>おもいだす</reb></r_ele><sense><pos>&v5s;</pos><gloss>to recall</gloss></sense></entry>
<entry><ent_seq>51</ent_seq><k_ele><keb>腹が立つ</keb></k_ele><r_ele><reb>はらがたつ</reb></r_ele><sense><pos>&exp;</pos><pos>&v5t;</pos><gloss>to get angry</gloss></sense></entry>
<entry><ent_seq>52</ent_seq><k_ele><keb>腹</keb></k_ele><r_ele><reb>はら</reb></r_ele><sense><pos>&n;</pos><gloss>belly</gloss></sense></entry>
<entry><ent_seq>53</ent_seq><k_ele><keb>立つ</keb></k_ele><r_ele><reb>たつ</reb></r_ele><sense><pos>&v5t;</pos><gloss>to stand</gloss></sense></entry>
<entry><ent_seq>54</ent_seq><k_ele><keb>手</keb></k_ele><r_ele><reb>て</reb></r_ele><sense><pos>&n;</pos><gloss>hand</gloss></sense></entry>
<entry><ent_seq>55</ent_seq><k_ele><keb>取る</keb></k_ele><r_ele><reb>とる</reb></r_ele><sense><pos>&v5r;</pos><gloss>to take</gloss></sense></entry>
<entry><ent_seq>56</ent_seq><k_ele><keb>東京</keb></k_ele><r_ele><reb>とうきょう</reb></r_ele><sense><pos>&n;</pos><gloss>Tokyo</gloss></sense></entry>
<entry><ent_seq>57</ent_seq><k_ele><keb>森</keb></k_ele><r_ele><reb>もり</reb></r_ele><sense><pos>&n;</pos><gloss>forest</gloss></sense></entry>
<entry><ent_seq>58</ent_seq><r_ele><reb>に</reb></r_ele><sense><pos>&prt;</pos><gloss>at</gloss><gloss>to</gloss></sense></entry>
</JMdict>
