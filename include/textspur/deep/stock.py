"""What nearly every thesis says, in the same order: outline, thanks, title page, ethics.

Independent authors agree on these in meaning, so only their words can show reuse. The model is
multilingual, and so the English sentences stand for all languages.
"""

# From this cosine with one of them, a sentence gets no vector.
STOCK_LIKENESS = 0.62
STOCK = """
The rest of this thesis is structured as follows.
This work is divided into five chapters.
Chapter 1 gives an introduction to the topic.
The second chapter explains the theoretical foundations and basic terms.
Chapter 3 gives an overview of related work and the state of research.
The fourth chapter describes the method and the approach.
Chapter 4 describes the design and the implementation.
The results are presented and evaluated in chapter 5.
In the next section, the results and their limitations are discussed.
The last chapter summarises the work and gives an outlook on future research.
The thesis ends with a conclusion and an outlook.
I would like to thank my supervisor for the advice, support and patience.
I thank my colleagues and fellow students for the helpful discussions.
Special thanks go to everyone who took part in the study.
I thank my friends for proofreading this work.
Finally, I thank my family and my parents for their support during my studies.
Thesis submitted in fulfilment of the requirements for the academic degree of Master of Science
Bachelor's thesis at the Faculty of Computer Science of the University
First examiner and supervisor: Prof. Dr.
Second reviewer: Prof. Dr.
Date of submission
I declare that I wrote this thesis myself and used only the sources and aids that are listed.
All passages taken from other works are marked as such.
This work has not been submitted to any other examination authority.
For better readability, the masculine form is used, which refers to all genders.
This thesis contains confidential company data and may not be published or shown to third parties.
The interviews lasted between 30 and 60 minutes.
Participation was voluntary, and all participants gave their informed consent.
The interviews were recorded and transcribed.
All personal data were anonymised and treated confidentially.
The material was evaluated by qualitative content analysis.
The study was approved by the ethics committee.
The statistical analysis was carried out with SPSS.
A p-value below 0.05 was considered statistically significant.
""".strip().splitlines()
