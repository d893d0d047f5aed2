hook=RUR'
Name :( R  U )2[ R ,U ]   // note
