<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE shelf [
<!ELEMENT shelf (book*)>
<!ATTLIST book id ID #IMPLIED>
<!ENTITY c "&#169;">
]>
<shelf><book id="b1">&c; Tides</book></shelf>
