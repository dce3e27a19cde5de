<?xml version="1.0" encoding="GBK"?>
<fps version="1.2"><!-- c --><item><title>A &amp; B</title><url>p.php?id=1</url>
<time_limit unit="ms">500</time_limit><memory_limit unit="kb">65536</memory_limit>
<img><src>a.png</src><base64>aGk=</base64></img>
<description><p>x&nbsp;<img src="a.png"/></p></description>
<sample_input>1</sample_input><sample_output><![CDATA[2]]></sample_output>
<test_input name="a.1[30]">1&#13;</test_input><test_output name="a.1[30]">2</test_output>
<test_input_base64 name="a.2">AAE=</test_input_base64><test_output name="a.2"/>
<solution language="C">#include "x.h"</solution><append language="C++">x</append>
<spj language="C">x</spj><interactor>x</interactor></item>
<item><title>Cut</item></fps>
