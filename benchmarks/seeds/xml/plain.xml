<a xmlns:n="urn:n"><!-- note --><n:b k='v'/><![CDATA[x < y]]><?go now?></a>
