<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:docDefaults>
    <w:rPrDefault>
      <w:rPr>
        <w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:cs="Times New Roman"/>
        <w:sz w:val="@SIZE@"/>
        <w:szCs w:val="@SIZE@"/>
        <w:lang w:val="@LANGUAGE@" w:eastAsia="@LANGUAGE@" w:bidi="@LANGUAGE@"/>
      </w:rPr>
    </w:rPrDefault>
  </w:docDefaults>
  <w:style w:type="paragraph" w:default="1" w:styleId="Normal">
    <w:name w:val="Normal"/><w:qFormat/>
    <w:pPr><w:widowControl/><w:bidi w:val="@IS_RIGHT_TO_LEFT@"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="BodyText">
    <w:name w:val="Body Text"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr><w:ind w:firstLine="260"/><w:jc w:val="both"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="FirstParagraph">
    <w:name w:val="First Paragraph"/><w:basedOn w:val="BodyText"/><w:next w:val="BodyText"/><w:qFormat/>
    <w:pPr><w:ind w:firstLine="0"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Centred">
    <w:name w:val="Centred"/><w:basedOn w:val="Normal"/><w:next w:val="FirstParagraph"/>
    <w:pPr><w:suppressAutoHyphens/><w:spacing w:before="100" w:after="100"/><w:jc w:val="center"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Title">
    <w:name w:val="Title"/><w:basedOn w:val="Centred"/><w:qFormat/>
    <w:pPr><w:spacing w:before="2400" w:after="360"/></w:pPr>
    <w:rPr><w:smallCaps/><w:sz w:val="56"/><w:szCs w:val="56"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Subtitle">
    <w:name w:val="Subtitle"/><w:basedOn w:val="Centred"/><w:qFormat/>
    <w:rPr><w:i/><w:sz w:val="24"/><w:szCs w:val="24"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Author">
    <w:name w:val="Author"/><w:basedOn w:val="Centred"/><w:qFormat/>
    <w:pPr><w:spacing w:before="1800"/></w:pPr>
    <w:rPr><w:sz w:val="26"/><w:szCs w:val="26"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Heading1">
    <w:name w:val="heading 1"/><w:basedOn w:val="Centred"/><w:next w:val="FirstParagraph"/><w:qFormat/>
    <w:pPr><w:keepNext/><w:keepLines/><w:spacing w:before="300" w:after="100"/><w:outlineLvl w:val="0"/></w:pPr>
    <w:rPr><w:b/><w:bCs/><w:sz w:val="28"/><w:szCs w:val="28"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Heading2">
    <w:name w:val="heading 2"/><w:basedOn w:val="Normal"/><w:next w:val="FirstParagraph"/><w:qFormat/>
    <w:pPr><w:keepNext/><w:spacing w:before="200" w:after="60"/><w:outlineLvl w:val="1"/></w:pPr>
    <w:rPr><w:b/><w:bCs/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="SectionTitle">
    <w:name w:val="Section Title"/><w:basedOn w:val="Centred"/><w:next w:val="FirstParagraph"/><w:qFormat/>
    <w:pPr><w:keepNext/><w:spacing w:before="0"/></w:pPr>
    <w:rPr><w:i/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Verse">
    <w:name w:val="Verse"/><w:basedOn w:val="Normal"/><w:next w:val="FirstParagraph"/><w:qFormat/>
    <w:pPr><w:keepLines/><w:spacing w:before="100" w:after="100"/><w:ind w:left="440" w:right="440"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Instruction">
    <w:name w:val="Instruction"/><w:basedOn w:val="FirstParagraph"/><w:qFormat/>
    <w:pPr><w:spacing w:before="80" w:after="80"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Choice">
    <w:name w:val="Choice"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr><w:numPr><w:numId w:val="1"/></w:numPr><w:suppressAutoHyphens/><w:spacing w:before="60" w:after="60"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Case">
    <w:name w:val="Case"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr><w:numPr><w:numId w:val="2"/></w:numPr><w:suppressAutoHyphens/><w:spacing w:before="60" w:after="60"/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Scores">
    <w:name w:val="Scores"/><w:basedOn w:val="Centred"/><w:qFormat/>
    <w:pPr><w:keepNext/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="SceneBreak">
    <w:name w:val="Scene Break"/><w:basedOn w:val="Centred"/><w:qFormat/>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Picture">
    <w:name w:val="Picture"/><w:basedOn w:val="Centred"/><w:qFormat/>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Arrival">
    <w:name w:val="Arrival"/><w:basedOn w:val="Centred"/><w:qFormat/>
    <w:pPr><w:keepNext/></w:pPr>
    <w:rPr><w:sz w:val="18"/><w:szCs w:val="18"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Ending">
    <w:name w:val="Ending"/><w:basedOn w:val="Centred"/><w:qFormat/>
    <w:rPr><w:smallCaps/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Victory">
    <w:name w:val="Victory"/><w:basedOn w:val="Ending"/><w:next w:val="FirstParagraph"/><w:qFormat/>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="Defeat">
    <w:name w:val="Defeat"/><w:basedOn w:val="Ending"/><w:next w:val="FirstParagraph"/><w:qFormat/>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="SheetLabel">
    <w:name w:val="Sheet Label"/><w:basedOn w:val="Normal"/>
    <w:rPr><w:b/><w:bCs/><w:sz w:val="18"/><w:szCs w:val="18"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="SheetCaption">
    <w:name w:val="Sheet Caption"/><w:basedOn w:val="Normal"/>
    <w:rPr><w:sz w:val="16"/><w:szCs w:val="16"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Footer">
    <w:name w:val="footer"/><w:basedOn w:val="Normal"/>
    <w:pPr><w:jc w:val="center"/></w:pPr>
    <w:rPr><w:smallCaps/><w:sz w:val="16"/><w:szCs w:val="16"/></w:rPr>
  </w:style>
  <w:style w:type="character" w:customStyle="1" w:styleId="SectionLink">
    <w:name w:val="Section Link"/><w:qFormat/>
    <w:rPr><w:b/><w:bCs/></w:rPr>
  </w:style>
</w:styles>
